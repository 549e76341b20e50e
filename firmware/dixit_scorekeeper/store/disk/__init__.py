"""The files in a data folder: opening, locking, the spare copy and the free space."""
