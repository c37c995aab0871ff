weft_add_layer(Support
  SOURCES BuildId.cpp ColdLoops.cpp DebugScopes.cpp FixedValues.cpp
    Funclets.cpp GrowthBudget.cpp LongJumps.cpp LoopMarks.cpp Recursion.cpp
    Refusal.cpp Remarks.cpp Rewrites.cpp SourceNames.cpp SourceText.cpp
    Verify.cpp Vetoes.cpp)

weft_add_layer(Scalar ON Support
  SOURCES CSE/CSE.cpp CSE/CSERemarks.cpp CSE/Clobbers.cpp
    CSE/EqualRecurrences.cpp CSE/Equalities.cpp CSE/Expressions.cpp
    CSE/OverwrittenStores.cpp IVSR/Divider.cpp IVSR/DivisionPlan.cpp
    IVSR/FloatDivision.cpp IVSR/IVSR.cpp IVSR/IVSRContext.cpp
    IVSR/IndexDivision.cpp IVSR/InvariantDivision.cpp IVSR/StrengthReduction.cpp
    LICM/Assumptions.cpp LICM/Effects.cpp LICM/EmitVersion.cpp
    LICM/Footprints.cpp LICM/Hoist.cpp LICM/LICM.cpp LICM/PlanVersion.cpp
    LICM/Promote.cpp LICM/Report.cpp LICM/Shape.cpp LICM/Sink.cpp
    LICM/Unswitch.cpp Unroll/FoldEstimate.cpp Unroll/LoopCopier.cpp
    Unroll/LoopEdges.cpp Unroll/Peel.cpp Unroll/PeelPlan.cpp Unroll/Unroll.cpp
    Unroll/UnrollPlan.cpp Unroll/VectorOutlook.cpp
    DelicateLoops.cpp EarlyRounding.cpp LateConstants.cpp LateDecisions.cpp
    LoopVersions.cpp)

weft_add_layer(Program ON Scalar
  SOURCES Calls/Bypass.cpp Calls/CallFuse.cpp Calls/ChainRemarks.cpp
    Calls/DataTests.cpp Calls/Exposure.cpp Calls/Flags.cpp Calls/PathFinder.cpp
    Calls/Summaries.cpp Calls/Sweeps.cpp Calls/Trace.cpp Calls/TraceFusion.cpp
    Layout/Addresses.cpp
    Layout/Allocators.cpp Layout/Columns.cpp Layout/Family.cpp Layout/Lanes.cpp
    Layout/Locator.cpp Layout/Objects.cpp Layout/PointsTo.cpp Layout/Report.cpp
    Layout/Rewrite.cpp Layout/Rounding.cpp Layout/SoA.cpp Layout/StaleFacts.cpp
    Layout/Storage.cpp Layout/Sweeps.cpp Layout/Wording.cpp
    Rounding/ConstantFlow.cpp Rounding/Inlining.cpp Rounding/LateVariables.cpp
    Rounding/LeastSizes.cpp Rounding/Unrolling.cpp Rounding/VariableUses.cpp)

weft_add_layer(Model ON Support
  SOURCES Isl.cpp Meter.cpp Nest.cpp Parser.cpp Polynomial.cpp Printer.cpp
    Schedule.cpp)
target_link_libraries(WeftModel PUBLIC "${WEFT_ISL_LIBRARY}")
# See Model/Meter.cpp.
foreach(metered isl_seq_normalize isl_seq_combine isl_seq_inner_product
    mp_int_mul mp_int_gcd)
  target_link_options(WeftModel INTERFACE "LINKER:--wrap=${metered}")
endforeach()

weft_add_layer(Dependence ON Model
  SOURCES Block.cpp Checker.cpp Dependences.cpp InnerLoop.cpp Storage.cpp
    Threads.cpp)

weft_add_layer(Transform ON Dependence
  SOURCES Align.cpp Centre.cpp Distribute.cpp Embed.cpp Forward.cpp Fuse.cpp
    Interchange.cpp MapToDestination.cpp Reindex.cpp Reverse.cpp Split.cpp
    Tile.cpp)

weft_add_layer(Plan ON Transform
  SOURCES BlockCost.cpp Blocking.cpp Cost.cpp Machine.cpp Merging.cpp
    Ordering.cpp Planner.cpp Sizes.cpp Streaming.cpp Strips.cpp Threading.cpp
    Thresholds.cpp Tiling.cpp Traffic.cpp Variants.cpp)

weft_add_layer(Lift ON Model
  SOURCES Addresses.cpp Availability.cpp Counts.cpp Flow.cpp Homes.cpp
    Indices.cpp Invariants.cpp Lift.cpp Lookups.cpp Memory.cpp Opaque.cpp
    Operations.cpp PlainInductions.cpp Preloads.cpp Region.cpp Rotation.cpp
    Rows.cpp Samples.cpp Screen.cpp Shapes.cpp Statements.cpp Strides.cpp
    Symbols.cpp Temporaries.cpp)

weft_add_layer(Emit ON Dependence
  SOURCES Allocations.cpp BlockAst.cpp Blocks.cpp Bodies.cpp CodeBuilder.cpp
    Emit.cpp Formula.cpp Guard.cpp GuardEmitter.cpp GuardRows.cpp GuardSpans.cpp
    Kernels.cpp LoopAst.cpp Loops.cpp Outline.cpp Panels.cpp Recurrences.cpp
    RowScans.cpp SharedLoops.cpp Updates.cpp Vectors.cpp Workers.cpp)

weft_add_layer(Report ON Support
  SOURCES Build.cpp Check.cpp CheckOutput.cpp Diff.cpp Explain.cpp Facts.cpp
    HtmlReport.cpp Lock.cpp Matching.cpp Names.cpp Pins.cpp RecordFiles.cpp
    Report.cpp VectorizerClues.cpp Wording.cpp)
