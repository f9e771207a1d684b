/** Shortens a success at the level {@code safe}: it finds the records, keeps the ends and the outliers, and names the rest. */
package dev.kcp.plugins.outputfilter.records;
