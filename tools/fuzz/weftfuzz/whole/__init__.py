"""Random programs of several functions, for weft-call-fuse and weft-soa.

    source          collects definitions, shares them out among files, and prints them
    scalars         types, and updates that are defined for every value
    flags           the flags that a function tests around its loop
    rounds          the sizes at which a program runs its work
    chains          the form "chain": calls in a row that each sweep shared arrays
    fields          a struct type and its layout
    stores          the forms "records" and "simulation": an array of that struct
    chain_hazards   what makes the fusion of a chain wrong, or nearly so
    escapes         what makes the splitting of an array wrong, or nearly so
    catalog         chooses a form and at most one hazard
    builds          the compiler commands

A form has lists of lines for the places where a hazard may strike. To add a hazard,
write a function that appends to them, and list it in its module's table.
"""
