/** HTTP on loopback: the ports, who may use them, the routes of tools, and the sites of plugins. */
package dev.kcp.runtime.server.http;
