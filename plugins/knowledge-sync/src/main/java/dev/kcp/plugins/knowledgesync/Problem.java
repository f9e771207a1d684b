package dev.kcp.plugins.knowledgesync;

/** What is wrong with a file, by its path below the source. */
record Problem(String file, String cause) {}
