#pragma once

#include "Materials/MaterialExpressionParameter.h"

// @stub MaterialExpressionVectorParameter
class UMaterialExpressionVectorParameter : public UMaterialExpressionParameter {
    STANDIN_CLASS(UMaterialExpressionVectorParameter, UMaterialExpressionParameter)
};
