//! Migrations, locking and writing.
