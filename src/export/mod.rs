//! Files that are made to be committed, one module for each format.
