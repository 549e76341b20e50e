"""A way out for games that exist only in memory: a backup on the boot partition."""
