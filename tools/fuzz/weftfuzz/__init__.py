"""Random loop-nest programs, and their comparison with and without Weft.

A program is made in this order:

    catalog, traits  choose what a kernel computes, and how it is written
    forms, extras    build it, through builder and arithmetic; so do the other modules
                     of the catalog, and hazards, overwrite and recursion for some traits
    syntax           the tree that results; its arrays have no shape yet
    footprint        the elements that a call with given sizes can touch
    layout           a shape for each array that holds the footprint of every call
    placement, rows  where the arrays of one call lie in memory, as a stage
    program          draws all of these from a seed
    render           writes them around harness.c, through interface, definition and
                     addressing

Shapes and memory follow from the subscripts, so a new form may use any affine
subscript and stay in bounds. To add one, write a function in a module of the catalog
(a whole nest) or in extras.py (a statement that may appear in any nest) and list it in
that module's table.

The package whole makes programs of several functions, and mix says which kind a seed
gives. Then configurations and threads draw the compiler commands of an experiment,
trial runs them, and summary adds up what remarks read.
"""
