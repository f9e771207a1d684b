/** Binds a tool's argument record to JSON and to the command line. */
package dev.kcp.runtime.plugin.tool;
