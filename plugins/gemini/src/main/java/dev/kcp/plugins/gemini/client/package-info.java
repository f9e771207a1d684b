/** Facts about the client that the other packages share. */
package dev.kcp.plugins.gemini.client;
