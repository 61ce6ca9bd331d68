#pragma once

#include "CoreMinimal.h"
#include "LevelsmithTypes.generated.h"

UENUM(BlueprintType)
enum class ELevelsmithCurveRole : uint8
{
	/** A closed outline. Rooms that touch share one wall. */
	Room,
	/** A centre line with a width. Corridors merge with each other and give way to rooms. */
	Corridor,
	/** A closed outline that removes floor: a courtyard or a solid core. */
	Cutout,
	/** A partition or a free-standing wall. */
	Wall,
	/** One point, which puts a doorway in the nearest wall. */
	Door,
	/** Two points: the foot, then the head, of a flight to the next storey. */
	Stairs,
};

UENUM(BlueprintType)
enum class ELevelsmithDoorKind : uint8
{
	/** A doorway with a leaf. */
	Leaf,
	/** A doorway alone. */
	Open,
	/** Removes the nearest automatic door or gate. */
	Remove,
};

/** What an instance is for. */
UENUM(BlueprintType)
enum class ELevelsmithRole : uint8
{
	Unknown,
	Wall,
	Corner,
	Doorway,
	Door,
	Floor,
	Ceiling,
	Pillar,
	Prop,
	Stairs,
};

UENUM(BlueprintType)
enum class ELevelsmithBuiltInKit : uint8
{
	SciFi,
	Blockout,
};

/** What a spline stands for. */
USTRUCT(BlueprintType)
struct LEVELSMITH_API FLevelsmithCurveInfo
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith")
	ELevelsmithCurveRole Role = ELevelsmithCurveRole::Room;

	/** The width of a corridor, or the width wanted of a doorway or a flight; 0 takes the kit's. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith",
		meta = (ClampMin = "0", UIMax = "2000", Units = "cm"))
	double Width = 0;

	/** 0 is the ground floor; basements are negative. The spline moves to this storey's height. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith", meta = (UIMin = "-4", UIMax = "12"))
	int32 Storey = 0;

	/** The kit's set of variants to build with. The sci-fi kit has "lab" and "hangar". */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith")
	FString Theme;

	/** Rooms with the same name merge into one. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith",
		meta = (EditCondition = "Role == ELevelsmithCurveRole::Room", EditConditionHides))
	FString RoomName;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith",
		meta = (EditCondition = "Role == ELevelsmithCurveRole::Door", EditConditionHides))
	ELevelsmithDoorKind DoorKind = ELevelsmithDoorKind::Leaf;

	/** Unique in its level; 0 asks for a new one. Of two rooms that overlap, the higher id keeps the overlap. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, AdvancedDisplay, Category = "Levelsmith")
	int64 Id = 0;
};

/** A spline as plain data. */
USTRUCT(BlueprintType)
struct LEVELSMITH_API FLevelsmithCurve
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith")
	FLevelsmithCurveInfo Info;

	/** In centimetres from the level actor, turned with it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith")
	TArray<FVector2D> Points;

	/** Makes a corridor or a wall return to its start. Rooms and cutouts always do. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith")
	bool bClosed = false;

	/** Curves through the points instead of joining them with straight lines. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith")
	bool bSmooth = false;
};

/** A hand edit to one piece. One that changes nothing pins a prop, whatever the seed or the density. */
USTRUCT(BlueprintType)
struct LEVELSMITH_API FLevelsmithEdit
{
	GENERATED_BODY()

	/** "Waiting" means that its place is gone, or that the swap does not fit. The Message Log says which. */
	UPROPERTY(VisibleAnywhere, Category = "Levelsmith")
	FString Summary;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith")
	bool bHide = false;

	/** A piece of the same role and span to use instead. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith", meta = (GetOptions = "GetPieceNames"))
	FString Piece;

	/** Added to the position, in the level's frame. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith")
	FVector Offset = FVector::ZeroVector;

	/** Added to the yaw, about the piece's pivot. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Levelsmith",
		meta = (ClampMin = "-360", ClampMax = "360", Units = "degrees"))
	double Yaw = 0;

	/** The instance to edit. */
	UPROPERTY(VisibleAnywhere, BlueprintReadWrite, AdvancedDisplay, Category = "Levelsmith")
	int64 Id = 0;

	/** The id that it was made for, before its spline moved. */
	UPROPERTY()
	int64 HomeId = 0;

	// The spline that it travels with, as last seen. See Lsm::FAnchor.
	UPROPERTY()
	int64 AnchorCurve = 0;

	UPROPERTY()
	int32 AnchorStorey = 0;

	UPROPERTY()
	FVector2D AnchorFirst = FVector2D::ZeroVector;

	UPROPERTY()
	FVector2D AnchorMean = FVector2D::ZeroVector;
};

/** One placed piece. */
USTRUCT(BlueprintType)
struct LEVELSMITH_API FLevelsmithInstance
{
	GENERATED_BODY()

	/** Names its place, whichever piece stands there. Safe to store. */
	UPROPERTY(BlueprintReadOnly, Category = "Levelsmith")
	int64 Id = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Levelsmith")
	ELevelsmithRole Role = ELevelsmithRole::Unknown;

	UPROPERTY(BlueprintReadOnly, Category = "Levelsmith")
	FString Piece;

	UPROPERTY(BlueprintReadOnly, Category = "Levelsmith")
	int32 Storey = 0;

	/** In the world. */
	UPROPERTY(BlueprintReadOnly, Category = "Levelsmith")
	FTransform Transform;
};

/** Something to know about a level that is still usable. */
USTRUCT(BlueprintType)
struct LEVELSMITH_API FLevelsmithWarning
{
	GENERATED_BODY()

	/** A stable name in snake case. */
	UPROPERTY(BlueprintReadOnly, Category = "Levelsmith")
	FString Code;

	UPROPERTY(BlueprintReadOnly, Category = "Levelsmith")
	FString Message;

	/** Where to look, in the world. The actor's own location if it is about no one place. */
	UPROPERTY(BlueprintReadOnly, Category = "Levelsmith")
	FVector Location = FVector::ZeroVector;

	/** The id of the spline that it is about, or 0. */
	UPROPERTY(BlueprintReadOnly, Category = "Levelsmith")
	int64 CurveId = 0;
};

/** What the playability check found. */
USTRUCT(BlueprintType)
struct LEVELSMITH_API FLevelsmithPlayability
{
	GENERATED_BODY()

	/** There is no fault. */
	UPROPERTY(BlueprintReadOnly, Category = "Levelsmith")
	bool bPasses = false;

	/** No wall, floor or ceiling has a gap. */
	UPROPERTY(BlueprintReadOnly, Category = "Levelsmith")
	bool bSealed = false;

	/** Each gap, blocked flight and room out of reach. The code "not_checked" says why there was no check. */
	UPROPERTY(BlueprintReadOnly, Category = "Levelsmith")
	TArray<FLevelsmithWarning> Faults;

	/** What is worth a look, but does not fail the check. */
	UPROPERTY(BlueprintReadOnly, Category = "Levelsmith")
	TArray<FLevelsmithWarning> Warnings;
};
