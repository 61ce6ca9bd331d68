#include "Host/LsmParams.h"

#include "Host/LsmHandle.h"

namespace Lsm
{
LsmStatus SetParams(const FApi& Api, LsmHandle Owner, const std::vector<FParam>& Params, LsmError* Error)
{
	for (const auto& [Name, Value] : Params)
	{
		const LsmStatus Status = Value ? Api.lsm_params_set(Owner, Name.c_str(), *Value, Error)
									   : Api.lsm_params_set_text(Owner, Name.c_str(), nullptr, Error);
		if (Status != LSM_OK)
		{
			return Status;
		}
	}
	return LSM_OK;
}

std::optional<LsmParam> ParseParam(
	const FApi& Api, LsmHandle Owner, const std::string& Name, const std::string& Text, LsmError* Error)
{
	if (Api.lsm_params_set_text(Owner, Name.c_str(), Text.c_str(), Error) == LSM_OK)
	{
		for (const LsmParam& Param : ReadArray<LsmParam>(Error, Api.lsm_params_describe, Owner))
		{
			if (Param.name == Name)
			{
				return Param;
			}
		}
	}
	return std::nullopt;
}
}
