/** Shows only what has changed when a command is run again, or a file is read again. */
package dev.kcp.plugins.outputfilter.repeat;
