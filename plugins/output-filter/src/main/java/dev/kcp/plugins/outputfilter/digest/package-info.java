/** Rewrites output of a known structure as a summary: JSON lists, file listings, search results and tables. */
package dev.kcp.plugins.outputfilter.digest;
