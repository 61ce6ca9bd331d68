#pragma once

#include "Host/LsmApi.h"

#include <optional>
#include <string>
#include <vector>

namespace Lsm
{
struct FParam
{
	std::string Name;
	/** None leaves it to the kit. */
	std::optional<double> Value;

	bool operator==(const FParam&) const = default;
};

/** Sets parameters of a level, or of a set of module parameters. */
LsmStatus SetParams(const FApi& Api, LsmHandle Owner, const std::vector<FParam>& Params, LsmError* Error);

/** Reads what a user typed for a parameter of `Owner`, as `lsm --set` does. Empty text gives the default. */
std::optional<LsmParam> ParseParam(
	const FApi& Api, LsmHandle Owner, const std::string& Name, const std::string& Text, LsmError* Error);
}
