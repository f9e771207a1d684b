/** Turns a response of any supported type into text. */
package dev.kcp.plugins.webfetch.content;
