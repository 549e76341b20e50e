/* Preloaded into the service for the control: every sync claims success and does nothing. */
int fsync(int file) { return 0; }
int fdatasync(int file) { return 0; }
