#pragma once

#include "Host/LsmApi.h"

#include <utility>
#include <vector>

namespace Lsm
{
/** A zeroed struct with its `struct_size` set. */
template <class T>
T Sized()
{
	T Value{};
	Value.struct_size = sizeof(T);
	return Value;
}

/** An error that is ready to pass to the library. */
struct FError : LsmError
{
	FError() : LsmError(Sized<LsmError>()) {}
	bool Failed() const { return status != LSM_OK; }
};

/** Owns one object of the library, or none. */
class FHandle
{
public:
	FHandle() = default;
	FHandle(FHandle&& Other) noexcept { *this = std::move(Other); }
	~FHandle() { Reset(); }

	FHandle& operator=(FHandle&& Other) noexcept
	{
		const LsmHandle Taken = std::exchange(Other.Value, 0);
		Reset();
		Api = Other.Api;
		Value = Taken;
		return *this;
	}

	LsmHandle Get() const { return Value; }
	explicit operator bool() const { return Value != 0; }

	/** Where a function of `Maker` puts a new object, in place of the present one. */
	LsmHandle* Out(const FApi& Maker)
	{
		Reset();
		Api = &Maker;
		return &Value;
	}

	void Reset()
	{
		if (Value != 0)
		{
			Api->lsm_destroy(std::exchange(Value, 0), nullptr);
		}
	}

private:
	const FApi* Api = nullptr;
	LsmHandle Value = 0;
};

/** Counts, then copies, through `Function(Leading..., buffer, capacity, stride, count, error)`. Empty on failure. */
template <class T, class FFunction, class... FLeading>
std::vector<T> ReadArray(LsmError* Error, FFunction Function, FLeading... Leading)
{
	size_t Count = 0;
	if (Function(Leading..., nullptr, 0, sizeof(T), &Count, Error) != LSM_OK || Count == 0)
	{
		return {};
	}
	std::vector<T> Items(Count);
	Items.resize(Function(Leading..., Items.data(), Count, sizeof(T), &Count, Error) == LSM_OK ? Count : 0);
	return Items;
}
}
