#pragma once

#include "CoreMinimal.h"

#include <cstring>

class UObject;

// An object's saved properties. Undo, duplication and reloading keep only what goes through here.
struct FStandInArchive {
    std::vector<char> Bytes;
    bool bLoading = false;
    size_t At = 0;
    std::function<UObject*(UObject*)> Remap;

    template <class... T> void operator()(T&... Values) { (One(Values), ...); }
    void Raw(void* Data, size_t Size) {
        if (bLoading && Size)
            std::memcpy(Data, &Bytes[At], Size), At += Size;
        else if (Size)
            Bytes.insert(Bytes.end(), static_cast<char*>(Data), static_cast<char*>(Data) + Size);
    }
    template <class T> void One(T& Value) {
        if constexpr (requires { Value.StandInSerialize(*this); }) {
            Value.StandInSerialize(*this);
        } else if constexpr (requires { Value.StandInText; }) {
            One(Value.StandInText);
        } else if constexpr (requires { Value.StandInPairs; }) {
            One(Value.StandInPairs);
        } else {
            static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>, "not a property type");
            Raw(&Value, sizeof Value);
        }
    }
    template <class K, class V> void One(TPair<K, V>& Pair) { (*this)(Pair.Key, Pair.Value); }
    template <class T> void One(TSet<T>& Set) { One(Set.StandInItems); }
    template <class T> void One(TArray<T>& Array) {
        int32 Count = Array.Num();
        One(Count);
        Array.SetNum(Count);
        for (T& Item : Array)
            One(Item);
    }
    void One(std::u16string& Text) {
        size_t Count = Text.size();
        One(Count);
        Text.resize(Count);
        Raw(Text.data(), Count * sizeof(TCHAR));
    }
    void One(UObject*& Object) {
        Raw(&Object, sizeof(UObject*));
        if (bLoading && Object && Remap)
            Object = Remap(Object);
    }
};

#define STANDIN_CLASS(Self, Base)                                                                                      \
public:                                                                                                                \
    using Super = Base;                                                                                                \
    using ThisClass = Self;                                                                                            \
    static UClass* StaticClass() { return StandInClassOf<Self>(Base::StaticClass(), #Self); }                          \
    UClass* GetClass() const override { return StaticClass(); }

#define STANDIN_SAVED(...)                                                                                             \
    void StandInSerialize(FStandInArchive& StandInArchive) override {                                                  \
        Super::StandInSerialize(StandInArchive);                                                                       \
        StandInArchive(__VA_ARGS__);                                                                                   \
    }
