#pragma once

#include "LandscapeProxy.h"

// @stub LandscapeStreamingProxy
class ALandscapeStreamingProxy : public ALandscapeProxy {
    STANDIN_CLASS(ALandscapeStreamingProxy, ALandscapeProxy)
};
