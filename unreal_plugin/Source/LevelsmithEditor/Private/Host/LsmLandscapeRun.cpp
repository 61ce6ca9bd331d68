#include "Host/LsmLandscapeRun.h"

#include <algorithm>
#include <cctype>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <numeric>
#include <thread>

namespace Lsm
{
static constexpr FLayerId MergedLayers{};

/** Unreal's names ignore case. */
static bool IsSameLayerName(const std::string& A, const std::string& B)
{
	return std::equal(A.begin(), A.end(), B.begin(), B.end(),
		[](unsigned char X, unsigned char Y) { return std::tolower(X) == std::tolower(Y); });
}

static void Replace(std::string& Text, const std::string& Old, const std::string& New)
{
	for (size_t At = 0; (At = Text.find(Old, At)) != std::string::npos; At += New.size())
	{
		Text.replace(At, Old.size(), New);
	}
}

template <class FMatches>
static const FEditLayer* FindEditLayer(const FLandscapeShape& Shape, FMatches Matches)
{
	const auto Found = std::find_if(Shape.EditLayers.begin(), Shape.EditLayers.end(), Matches);
	return Found == Shape.EditLayers.end() ? nullptr : &*Found;
}

FLandscapeRun::FLandscapeRun(const FApi& InApi, ILandscape& InLandscape, FLayerNames InNames, FLandscapeWork InEarlier)
	: Names(std::move(InNames)), Api(InApi), Landscape(InLandscape), Earlier(std::move(InEarlier))
{
	Landscape.Merge();
	Shape = Landscape.Describe();
}

bool FLandscapeRun::Apply(FLandscapeSelection Selection, const std::vector<FOperatorText>& Operators)
{
	for (const FOperatorText& Operator : Operators)
	{
		if (!Operator.Fault.empty())
		{
			return Refuse(Operator.Label + ": " + Operator.Fault);
		}
		for (const FTriple& Probe : Operator.Probes)
		{
			Sought.push_back(KeyAt(Shape, Probe[0], Probe[1]));
		}
	}
	const std::string Json = OperatorList(Operators);
	LsmOperators List = Sized<LsmOperators>();
	List.json = Json.c_str();
	if ((!Selection.IsEmpty() || SelectAround(Operators, Selection)) && Prepare(Selection, true) &&
		Passes(Api.lsm_terrain_begin_apply(&Described, &Selected, &List, EarlierDelta.Get(), Task.Out(Api), &Error)) &&
		Complete(true))
	{
		return true;
	}
	for (size_t Index = 0; Index < Operators.size(); ++Index)
	{
		Replace(Problem, "operator " + std::to_string(Index + 1) + ":", Operators[Index].Label + ":");
	}
	return false;
}

bool FLandscapeRun::SelectAround(const std::vector<FOperatorText>& Operators, FLandscapeSelection& Selection)
{
	std::vector<FReach> Reaches;
	for (const FOperatorText& Operator : Operators)
	{
		if (!Operator.Reach.Edges.empty())
		{
			Reaches.push_back(Operator.Reach);
		}
	}
	if (Reaches.empty())
	{
		return Refuse("nothing is selected. Select components in Landscape mode, then press Update Selected.");
	}
	for (const FReach& Reach : Reaches)
	{
		// A pad can lie wholly in an unloaded part.
		Sought.push_back(KeyAt(Shape, Reach.Edges[0][0], Reach.Edges[0][1]));
	}
	AddUnloaded(Landscape, Sought, Shape);
	Selection.Keys = ComponentsWithin(Shape, Reaches, Selection.Feather);
	return !Selection.IsEmpty() || Refuse("no road or pad is near the landscape.");
}

bool FLandscapeRun::TakeBack()
{
	// The library reaches the earlier work wherever it is, but wants some selection. Components may have been deleted.
	AddUnloaded(Landscape, Earlier.Keys, Shape);
	FLandscapeSelection Selection;
	for (const FComponent& Component : Shape.Components)
	{
		if (std::find(Earlier.Keys.begin(), Earlier.Keys.end(), Component.Key) != Earlier.Keys.end())
		{
			Selection.Keys.push_back(Component.Key);
		}
	}
	// The names may be meant for the next run.
	const FLayerNames Given = std::exchange(Names, {});
	const bool bDone = Selection.IsEmpty() || Apply(Selection, {});
	Names = Given;
	return bDone;
}

bool FLandscapeRun::Export(const FLandscapeSelection& Selection, uint32_t Margin, uint32_t Pad)
{
	if (Selection.IsEmpty())
	{
		return Refuse("nothing is selected. Select components in Landscape mode, then press Export Selected.");
	}
	return Prepare(Selection, false) &&
		   Passes(Api.lsm_terrain_begin_export(&Described, &Selected, Margin, Pad, Task.Out(Api), &Error)) &&
		   Complete(false);
}

bool FLandscapeRun::Import(const std::vector<uint8_t>& Baseline, const LsmEdited& Edited)
{
	FHandle Exported;
	return Prepare({}, true) &&
		   (Baseline.empty() ||
			   Passes(Api.lsm_terrain_load(Baseline.data(), Baseline.size(), Exported.Out(Api), &Error))) &&
		   Passes(Api.lsm_terrain_begin_import(
			   &Described, Exported.Get(), &Edited, EarlierDelta.Get(), Task.Out(Api), &Error)) &&
		   Complete(true);
}

/** Puts the landscape, the selection and the earlier work in the library's terms. */
bool FLandscapeRun::Prepare(const FLandscapeSelection& Selection, bool bWillWrite)
{
	Sought.insert(Sought.end(), Selection.Keys.begin(), Selection.Keys.end());
	Sought.insert(Sought.end(), Earlier.Keys.begin(), Earlier.Keys.end());
	if (!Selection.Brush.empty())
	{
		const LsmRect Keys = KeysOver(Selection.BrushRect, Shape.Quads);
		Sought.insert(Sought.end(), {{Keys.x1, Keys.y1}, {Keys.x2, Keys.y2}});
		Selected.brush = Selection.Brush.data();
		Selected.brush_rect = Selection.BrushRect;
	}
	Selected.keys = Selection.Keys.empty() ? nullptr : Selection.Keys[0].data();
	Selected.key_count = Selection.Keys.size();
	Selected.feather = Selection.Feather;

	AddUnloaded(Landscape, Sought, Shape);
	for (const FComponent& Component : Shape.Components)
	{
		const char* Owner = Component.Owner.empty() ? nullptr : Component.Owner.c_str();
		Components.push_back({{Component.Key[0], Component.Key[1]}, Owner, Component.State, 0});
	}
	for (const FPaintLayer& Layer : Shape.PaintLayers)
	{
		PaintLayers.push_back({Layer.Name.c_str(), Layer.bBlended, 0});
	}
	Described.component_quads = uint32_t(Shape.Quads);
	std::copy(Shape.Scale.begin(), Shape.Scale.end(), Described.scale);
	std::copy(Shape.Origin.begin(), Shape.Origin.end(), Described.origin);
	Described.yaw = Shape.Yaw;
	Described.components = Components.data();
	Described.component_count = Components.size();
	Described.component_stride = sizeof(LsmComponent);
	Described.layers = PaintLayers.data();
	Described.layer_count = PaintLayers.size();
	Described.layer_stride = sizeof(LsmPaintLayer);
	if (!bWillWrite)
	{
		return true;
	}

	if (Shape.EditLayers.empty())
	{
		return Refuse("the landscape has no edit layers. Tick Enable Edit Layers in its details.");
	}
	const FEditLayer* Usable = FindEditLayer(Shape, [](const FEditLayer& Layer) { return Layer.Flags == 0; });
	if (!ChooseLayer(Names.Heights, Earlier.HeightLayer, Usable ? Usable : &Shape.EditLayers[0], HeightLayer))
	{
		return false;
	}
	Described.edit_layer = HeightLayer.Name.c_str();
	Described.edit_layer_alpha = HeightLayer.Alpha;
	Described.edit_layer_flags = HeightLayer.Flags;
	return Earlier.Delta.empty() ||
		   Passes(Api.lsm_terrain_load(Earlier.Delta.data(), Earlier.Delta.size(), EarlierDelta.Out(Api), &Error));
}

/** `Held` has the earlier work, if there is any. Taking that out of another layer would leave it in, and dig a pit. */
bool FLandscapeRun::ChooseLayer(std::string& Name, FLayerId Held, const FEditLayer* Usual, FEditLayer& Chosen)
{
	const FEditLayer* Holder = FindEditLayer(Shape, [&](const FEditLayer& Layer) { return Layer.Id == Held; });
	const FEditLayer* Named =
		FindEditLayer(Shape, [&](const FEditLayer& Layer) { return IsSameLayerName(Layer.Name, Name); });
	if (Held != MergedLayers && !Holder)
	{
		return Refuse("the edit layer that held this tool's last work is gone. Press Keep to forget that work.");
	}
	if (Holder && Named && Named != Holder && !IsSameLayerName(Holder->Name, Name))
	{
		return Refuse("this tool's last work is in edit layer \"" + Holder->Name + "\", not \"" + Name +
					  "\". Press Take Back or Keep first.");
	}
	if (!Named && !Name.empty())
	{
		std::string Missing = "the landscape has no edit layer \"" + Name + "\"";
		if (!Holder)
		{
			for (const FEditLayer& Layer : Shape.EditLayers)
			{
				Missing += (&Layer == &Shape.EditLayers[0] ? ", only \"" : ", \"") + Layer.Name + "\"";
			}
			return Refuse(Missing + ". Name one of those, or add it in Landscape mode.");
		}
		Warnings.push_back(Missing + ", so this tool went on in \"" + Holder->Name + "\", which holds its last work.");
	}
	Chosen = *(Holder ? Holder : Named ? Named : Usual);
	Name = Chosen.Name;
	return true;
}

/** Weights do not add up across edit layers, so they are read and written in the one with the most paint. */
bool FLandscapeRun::ChoosePaintLayer(const std::vector<LsmTerrainPart>& Reads, bool bWillWrite)
{
	const auto IsPaint = [](const LsmTerrainPart& Part) { return Part.plane == LSM_PLANE_WEIGHTS; };
	if (Shape.EditLayers.empty() || std::none_of(Reads.begin(), Reads.end(), IsPaint))
	{
		return true;
	}
	const FEditLayer* Fullest = &Shape.EditLayers[0];
	if (Names.Paint.empty() && Earlier.PaintLayer == MergedLayers && Shape.EditLayers.size() > 1)
	{
		uint64_t Most = 0;
		for (const FEditLayer& Layer : Shape.EditLayers)
		{
			const bool bShowsOwnPaint = (Layer.Flags & ~uint32_t(LSM_EDIT_LAYER_LOCKED)) == 0;
			uint64_t Total = 1;
			for (const LsmTerrainPart& Part : Reads)
			{
				if (bShowsOwnPaint && IsPaint(Part))
				{
					std::vector<uint8_t> Values(VertexCount(Part.rect));
					Landscape.ReadWeights(Layer.Id, Part.layer, Part.rect, Values.data());
					Total = std::accumulate(Values.begin(), Values.end(), Total);
				}
			}
			if (bShowsOwnPaint && Total > Most)
			{
				Most = Total;
				Fullest = &Layer;
			}
		}
	}
	if (!ChooseLayer(Names.Paint, Earlier.PaintLayer, Fullest, PaintLayer))
	{
		return false;
	}
	if (PaintLayer.Flags & (bWillWrite ? ~0u : LSM_EDIT_LAYER_PROCEDURAL))
	{
		return Refuse("edit layer \"" + PaintLayer.Name +
					  "\" is locked, hidden or procedural, so it cannot take paint. Change that, or Paint Edit Layer.");
	}
	return true;
}

template <class FUse>
LsmStatus FLandscapeRun::Read(const LsmTerrainPart& Part, FLayerId From, FUse Use)
{
	if (Part.plane == LSM_PLANE_WEIGHTS)
	{
		// A component that does not use a paint layer leaves its vertices as they are.
		std::vector<uint8_t> Weights(VertexCount(Part.rect), 0);
		Landscape.ReadWeights(From, Part.layer, Part.rect, Weights.data());
		return Use(Weights.data(), Weights.size());
	}
	std::vector<uint16_t> Heights(VertexCount(Part.rect), 32768);
	Landscape.ReadHeights(From, Part.rect, Heights.data());
	return Use(Heights.data(), Heights.size());
}

/** Supplies the task, runs it, and checks that what it would overwrite has not changed meanwhile. */
bool FLandscapeRun::Complete(bool bWillWrite)
{
	const auto Reads = ReadArray<LsmTerrainPart>(&Error, Api.lsm_terrain_reads, Task.Get());
	if (!ChoosePaintLayer(Reads, bWillWrite))
	{
		return false;
	}
	for (size_t Index = 0; Index < Reads.size(); ++Index)
	{
		const LsmTerrainPart& Part = Reads[Index];
		const bool bPaint = Part.plane == LSM_PLANE_WEIGHTS;
		const FLayerId From = bPaint                               ? PaintLayer.Id
							  : Part.plane == LSM_PLANE_EDIT_LAYER ? HeightLayer.Id
																   : MergedLayers;
		if (!Passes(Read(Part, From, [&](const void* Values, size_t Count) {
				return Api.lsm_terrain_supply(Task.Get(), Index, Values, Count, &Error);
			})))
		{
			return false;
		}
	}
	if (!Finish() || !Passes(Api.lsm_terrain_describe(Result.Get(), &Info, &Error)))
	{
		return false;
	}
	for (const LsmWarning& Warning : ReadArray<LsmWarning>(&Error, Api.lsm_terrain_warnings, Result.Get()))
	{
		Warnings.emplace_back(Warning.message);
	}
	if (bWillWrite)
	{
		Writes = ReadArray<LsmTerrainPart>(&Error, Api.lsm_terrain_parts, Result.Get());
	}
	if (HasWrites())
	{
		// Work that cannot be saved could never be taken back.
		Saved();
		Landscape.Merge();
	}
	for (size_t Index = 0; Index < Writes.size() && !Error.Failed(); ++Index)
	{
		Verify(Index, false);
	}
	return Passes(Error.status);
}

/** Computes on another thread, so that this one can show progress and take a cancel. */
bool FLandscapeRun::Finish()
{
	FHandle Job;
	if (!Passes(Api.lsm_job_create(0, Job.Out(Api), &Error)))
	{
		return false;
	}
	std::mutex Mutex;
	std::condition_variable Finished;
	bool bFinished = false;
	std::thread Worker([&] {
		Api.lsm_terrain_finish(Task.Get(), Job.Get(), Result.Out(Api), &Error);
		const std::lock_guard Lock(Mutex);
		bFinished = true;
		Finished.notify_one();
	});
	const auto Wait = [&] {
		std::unique_lock Lock(Mutex);
		return Finished.wait_for(Lock, std::chrono::milliseconds(30), [&] { return bFinished; });
	};
	bool bWanted = true;
	do
	{
		float Progress = 0;
		Api.lsm_job_progress(Job.Get(), &Progress, nullptr);
		bWanted = Landscape.KeepWaiting(Progress);
	} while (bWanted && !Wait());
	Api.lsm_job_cancel(Job.Get(), nullptr);
	Worker.join();
	Task.Reset();
	return bWanted ? Passes(Error.status) : Refuse("cancelled. The landscape is as it was.");
}

LsmStatus FLandscapeRun::Verify(size_t Index, bool bWritten)
{
	const LsmTerrainPart& Part = Writes[Index];
	const FLayerId From = Part.plane == LSM_PLANE_WEIGHTS && !bWritten ? PaintLayer.Id : MergedLayers;
	return Read(Part, From, [&](const void* Values, size_t Count) {
		return Api.lsm_terrain_verify(Result.Get(), Index, bWritten, Values, Count, &Error);
	});
}

void FLandscapeRun::Write()
{
	for (const auto& [Rect, Plane, Layer, Key] : Writes)
	{
		if (Plane == LSM_PLANE_WEIGHTS)
		{
			Landscape.WriteWeights(PaintLayer.Id, Layer, Rect, Copy<uint8_t>(Plane, Layer, Rect).data());
		}
		else
		{
			Landscape.WriteHeights(HeightLayer.Id, Rect, Copy<uint16_t>(Plane, 0, Rect).data());
		}
	}
	Landscape.Merge();

	// A river or a spline above the target layer rightly overrides a few vertices, so this is no reason to refuse.
	constexpr size_t MostReported = 4;
	size_t Wrong = 0;
	for (size_t Index = 0; Index < Writes.size(); ++Index)
	{
		if (Verify(Index, true) != LSM_OK && ++Wrong <= MostReported)
		{
			Warnings.emplace_back(Error.message);
		}
	}
	if (Wrong > MostReported)
	{
		Warnings.push_back(std::to_string(Wrong - MostReported) + " more parts do not show as they were written.");
	}
}

bool FLandscapeRun::WriteFiles(const std::string& Folder)
{
	return Passes(Api.lsm_terrain_write_files(Result.Get(), Folder.c_str(), &Error));
}

const std::vector<uint8_t>& FLandscapeRun::Saved()
{
	size_t Count = 0;
	if (Bytes.empty() && Passes(Api.lsm_terrain_save(Result.Get(), nullptr, 0, &Count, &Error)))
	{
		Bytes.resize(Count);
		Passes(Api.lsm_terrain_save(Result.Get(), Bytes.data(), Count, &Count, &Error));
	}
	return Bytes;
}

FLandscapeWork FLandscapeRun::Work()
{
	if (!Result)
	{
		return {};
	}
	// A component that stands as the earlier run left it is not among the writes, so the mask is asked.
	std::vector<FKey> Keys;
	for (const FComponent& Component : Shape.Components)
	{
		const int32_t X = Component.Key[0] * Shape.Quads, Y = Component.Key[1] * Shape.Quads;
		const LsmRect Rect{std::max(X, Info.rect.x1), std::max(Y, Info.rect.y1),
			std::min(X + Shape.Quads, Info.rect.x2), std::min(Y + Shape.Quads, Info.rect.y2)};
		if (Rect.x1 <= Rect.x2 && Rect.y1 <= Rect.y2)
		{
			const std::vector<uint8_t> Mask = Copy<uint8_t>(LSM_PLANE_MASK, 0, Rect);
			if (std::any_of(Mask.begin(), Mask.end(), [](uint8_t Share) { return Share > 0; }))
			{
				Keys.push_back(Component.Key);
			}
		}
	}
	return {Saved(), Keys, HeightLayer.Id, PaintLayer.Id};
}

bool FLandscapeRun::Passes(LsmStatus Status)
{
	return Status == LSM_OK || Refuse(Error.message);
}

/** The library's advice names the command's flags, which are properties here. */
bool FLandscapeRun::Refuse(std::string Cause)
{
	Replace(Cause, "--rebase", "Rebase");
	Replace(Cause, "--range 0,100", "0 to 100");
	Replace(Cause, "--range", "Height Range");
	Problem = std::move(Cause);
	return false;
}
}
