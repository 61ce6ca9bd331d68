#pragma once

#include "UObject/Object.h"

// @seen db-lyon/ue-mcp:MaterialHandlers.h
class UMaterialExpression : public UObject {
    STANDIN_CLASS(UMaterialExpression, UObject)
};

// @stub MaterialExpressionParameter
class UMaterialExpressionParameter : public UMaterialExpression {
    STANDIN_CLASS(UMaterialExpressionParameter, UMaterialExpression)
    FName ParameterName;
};
