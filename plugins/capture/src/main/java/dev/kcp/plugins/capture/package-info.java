/** Runs commands and reads files into the index, shows a preview, and gives the rest back in chunks. */
package dev.kcp.plugins.capture;
