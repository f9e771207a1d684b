/** The plugin for Gemini CLI. */
package dev.kcp.plugins.gemini;
