#pragma once

#include "CoreMinimal.h"
#include "LevelsmithLevel.h"
#include "UObject/UObjectIterator.h"

/** Calls `Visit` for every level actor of every world. It may spawn and destroy actors. */
template <class FVisit>
void LevelsmithForEachLevel(FVisit Visit)
{
	TArray<TWeakObjectPtr<ALevelsmithLevel>> Levels;
	for (TObjectIterator<ALevelsmithLevel> Found; Found; ++Found)
	{
		Levels.Add(*Found);
	}
	for (const TWeakObjectPtr<ALevelsmithLevel>& Level : Levels)
	{
		if (Level.IsValid())
		{
			Visit(*Level.Get());
		}
	}
}
