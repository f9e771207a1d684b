/** Reads the rules by which the user denies the client a command, a file or a site. */
package dev.kcp.plugins.claudecode.permission;
