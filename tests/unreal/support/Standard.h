#pragma once

// The standard headers that the stand-ins use, precompiled for speed.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <vector>
