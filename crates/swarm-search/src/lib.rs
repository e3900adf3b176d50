//! Brain storm optimisation and beetle antennae search of any bounded objective.
