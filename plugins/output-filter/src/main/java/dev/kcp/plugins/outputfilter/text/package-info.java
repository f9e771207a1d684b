/** Reads output as lines: terminal codes, timestamps, error words, stack frames, numbers, and the markers of gaps. */
package dev.kcp.plugins.outputfilter.text;
