/** The client's folders and the names of its tools. */
package dev.kcp.plugins.claudecode.client;
