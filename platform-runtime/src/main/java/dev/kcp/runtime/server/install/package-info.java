/** Copies the program into its home, switches versions and removes it. Registering it with an agent is a plugin's part. */
package dev.kcp.runtime.server.install;
