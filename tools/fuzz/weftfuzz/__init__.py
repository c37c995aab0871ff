"""Random loop-nest programs, and their comparison with and without Weft.

A program is made in this order:

    forms, extras   say what a kernel computes, through builder and arithmetic
    syntax          the tree that results; its arrays have no shape yet
    footprint       the elements that a call with given sizes can touch
    layout          a shape for each array that holds the footprint of every call
    placement       where the arrays of one call lie in memory
    program         draws all of these from a seed
    render          writes them as C, around harness.c

Shapes and memory follow from the subscripts, so a new form may use any affine
subscript and stay in bounds. To add one, write a function in forms.py (a whole
nest) or extras.py (a statement that may appear in any nest) and list it in that
module's table.

Then configurations draws the compiler commands, trial runs them, and summary
adds up what remarks read.
"""
