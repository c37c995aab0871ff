weft_add_layer(Support
  SOURCES LoopMarks.cpp Refusal.cpp Remarks.cpp SourceNames.cpp)

weft_add_layer(Model ON Support
  SOURCES Isl.cpp Nest.cpp Parser.cpp Polynomial.cpp Printer.cpp Schedule.cpp)
target_link_libraries(WeftModel PUBLIC "${WEFT_ISL_LIBRARY}")

weft_add_layer(Dependence ON Model
  SOURCES Checker.cpp Dependences.cpp InnerLoop.cpp Storage.cpp)

weft_add_layer(Transform ON Dependence
  SOURCES Distribute.cpp Fuse.cpp Interchange.cpp MapToDestination.cpp Tile.cpp)

weft_add_layer(Plan ON Transform
  SOURCES Cost.cpp Machine.cpp Merging.cpp Ordering.cpp Planner.cpp Sizes.cpp
    Tiling.cpp Traffic.cpp)

weft_add_layer(Lift ON Model
  SOURCES Availability.cpp Flow.cpp Homes.cpp Indices.cpp Lift.cpp Memory.cpp
    Operations.cpp PlainInductions.cpp Region.cpp Samples.cpp Screen.cpp Shapes.cpp Statements.cpp Symbols.cpp)

weft_add_layer(Emit ON Dependence
  SOURCES Bodies.cpp CodeBuilder.cpp Emit.cpp Formula.cpp Guard.cpp LoopAst.cpp
    Loops.cpp)
