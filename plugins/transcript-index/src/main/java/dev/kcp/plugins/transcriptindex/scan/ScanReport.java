package dev.kcp.plugins.transcriptindex.scan;

import java.util.List;

/**
 * What a scan read.
 *
 * @param files those that were new or had changed
 * @param faultyFiles those of them that could not be read, or not in full
 * @param problems a line for each of the first few of those
 */
public record ScanReport(long files, long bytes, long faultyFiles, List<String> problems) {}
