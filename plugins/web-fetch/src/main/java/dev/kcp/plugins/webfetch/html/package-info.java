/** Finds the main content of an HTML page, and writes it as Markdown. */
package dev.kcp.plugins.webfetch.html;
