/** Runs child processes and reads users' text files, for the bundled plugins. This is no part of the API. */
package dev.kcp.support;
