/** Imports what kcp-memory, kcp-commands and bpcontext stored, and changes none of their data. */
package dev.kcp.plugins.legacyimport;
