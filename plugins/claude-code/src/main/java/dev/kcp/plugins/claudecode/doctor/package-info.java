/** Checks for {@code kcp doctor} that the client's hooks reach kcp, and that the model gets what kcp answers. */
package dev.kcp.plugins.claudecode.doctor;
