package dev.kcp.plugins.knowledgesync;

/** What is wrong with a file, which is named by its path below the source. */
record FileProblem(String file, String cause) {}
