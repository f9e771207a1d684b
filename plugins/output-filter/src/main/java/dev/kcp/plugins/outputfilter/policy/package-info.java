/** Decides how much of an output may be cut, from the settings, the command line and its manifest. */
package dev.kcp.plugins.outputfilter.policy;
