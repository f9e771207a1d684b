/** The command line: a class for each of the runtime's commands, and a bridge to the plugins' tools. */
package dev.kcp.runtime.server.cli;
