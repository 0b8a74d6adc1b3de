//! What people and agents wrote, in the text files that a team commits.
