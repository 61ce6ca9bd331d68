#pragma once

#include "Containers/Array.h"

// @seen db-lyon/ue-mcp:PCGHandlers.cpp
template <class K, class V> struct TPair {
    K Key;
    V Value;
};

// As in the engine, adding may move every element.
// @seen VoxelPlugin/VoxelCore:VoxelMap.h
template <class K, class V> class TMap {
public:
    int32 Num() const { return StandInPairs.Num(); }
    V* Find(const K& Key) {
        TPair<K, V>* Pair = StandInPairs.FindByPredicate([&](const TPair<K, V>& Other) { return Other.Key == Key; });
        return Pair ? &Pair->Value : nullptr;
    }
    const V* Find(const K& Key) const { return const_cast<TMap*>(this)->Find(Key); }
    V FindRef(const K& Key) const { return Contains(Key) ? *Find(Key) : V(); }
    bool Contains(const K& Key) const { return Find(Key) != nullptr; }
    V& FindOrAdd(const K& Key) { return Contains(Key) ? *Find(Key) : StandInPairs[StandInPairs.Add({Key, V()})].Value; }
    V& Add(const K& Key, V Value) { return FindOrAdd(Key) = std::move(Value); }
    int32 Remove(const K& Key) {
        return StandInPairs.RemoveAll([&](const TPair<K, V>& Pair) { return Pair.Key == Key; });
    }
    void Reset() { StandInPairs.Reset(); }
    auto begin() { return StandInPairs.begin(); }
    auto end() { return StandInPairs.end(); }
    auto begin() const { return StandInPairs.begin(); }
    auto end() const { return StandInPairs.end(); }

    TArray<TPair<K, V>> StandInPairs;
};

// @seen VoxelPlugin/VoxelCore:VoxelSet.h
template <class T> class TSet {
public:
    int32 Num() const { return StandInItems.Num(); }
    void Add(const T& Item) { StandInItems.AddUnique(Item); }
    bool Contains(const T& Item) const { return StandInItems.Contains(Item); }
    int32 Remove(const T& Item) { return StandInItems.Remove(Item); }
    void Reset() { StandInItems.Reset(); }
    auto begin() const { return StandInItems.begin(); }
    auto end() const { return StandInItems.end(); }

    TArray<T> StandInItems;
};
