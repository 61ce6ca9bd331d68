#pragma once

#include "CoreTypes.h"

#include <algorithm>
#include <initializer_list>
#include <utility>
#include <vector>

// @seen kevinpbuckley/VibeUE:Result.h
template <class T> T&& MoveTemp(T& Value) { return static_cast<T&&>(Value); }

// @seen sideeffects/HoudiniEngineForUnreal:HoudiniMeshTranslator.cpp, kevinpbuckley/VibeUE:UBlueprintService.cpp
// @seen AdrianPanGithub/HoudiniEngineForUnreal:HoudiniParameterAttribute.cpp
template <class T> class TArray {
public:
    TArray() = default;
    TArray(std::initializer_list<T> Items) : StandInItems(Items) {}
    TArray(const T* Items, int32 Count) : StandInItems(Items, Items + Count) {}
    int32 Num() const { return int32(StandInItems.size()); }
    bool IsEmpty() const { return StandInItems.empty(); }
    bool IsValidIndex(int32 Index) const { return Index >= 0 && Index < Num(); }
    T* GetData() { return StandInItems.data(); }
    const T* GetData() const { return StandInItems.data(); }
    T& operator[](int32 Index) { return check(IsValidIndex(Index)), GetData()[Index]; }
    const T& operator[](int32 Index) const { return check(IsValidIndex(Index)), GetData()[Index]; }
    T& Last() { return (*this)[Num() - 1]; }
    const T& Last() const { return (*this)[Num() - 1]; }
    int32 Add(T Item) { return StandInItems.push_back(std::move(Item)), Num() - 1; }
    int32 AddUnique(const T& Item) { return Contains(Item) ? Find(Item) : Add(Item); }
    T& AddDefaulted_GetRef() { return StandInItems.emplace_back(); }
    void Append(const TArray& Other) { StandInItems.insert(StandInItems.end(), Other.begin(), Other.end()); }
    T Pop() {
        T Item = Last();
        return StandInItems.pop_back(), Item;
    }
    template <class F> void StableSort(F Less) {
        const auto ByPointee = [&](const T& A, const T& B) {
            if constexpr (std::is_pointer_v<T>)
                return Less(*A, *B);
            else
                return Less(A, B);
        };
        for (T& Item : *this)
            std::rotate(std::upper_bound(begin(), &Item, Item, ByPointee), &Item, &Item + 1);
    }
    void SetNum(int32 Count) { StandInItems.resize(size_t(Count)); }
    void Init(const T& Item, int32 Count) { StandInItems.assign(size_t(Count), Item); }
    void Reserve(int32 Count) { StandInItems.reserve(size_t(Count)); }
    void Reset() { StandInItems.clear(); }
    void RemoveAt(int32 Index) { check(IsValidIndex(Index)), StandInItems.erase(StandInItems.begin() + Index); }
    int32 Remove(const T& Item) { return int32(std::erase(StandInItems, T(Item))); }
    template <class F> int32 RemoveAll(F Matches) { return int32(std::erase_if(StandInItems, Matches)); }
    template <class F> int32 IndexOfByPredicate(F Matches) const {
        const T* Found = std::find_if(begin(), end(), Matches);
        return Found == end() ? INDEX_NONE : int32(Found - begin());
    }
    template <class F> T* FindByPredicate(F Matches) {
        const int32 Index = IndexOfByPredicate(Matches);
        return Index == INDEX_NONE ? nullptr : GetData() + Index;
    }
    template <class F> const T* FindByPredicate(F Matches) const {
        return const_cast<TArray*>(this)->FindByPredicate(Matches);
    }
    template <class F> bool ContainsByPredicate(F Matches) const { return IndexOfByPredicate(Matches) != INDEX_NONE; }
    int32 Find(const T& Item) const {
        return IndexOfByPredicate([&](const T& Other) { return Other == Item; });
    }
    bool Contains(const T& Item) const { return Find(Item) != INDEX_NONE; }
    bool operator==(const TArray& Other) const { return StandInItems == Other.StandInItems; }
    T* begin() { return GetData(); }
    T* end() { return GetData() + Num(); }
    const T* begin() const { return GetData(); }
    const T* end() const { return GetData() + Num(); }

private:
    std::vector<T> StandInItems;
};
