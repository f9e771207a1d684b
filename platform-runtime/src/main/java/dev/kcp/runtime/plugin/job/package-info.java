/** Runs background jobs, each on a thread of its own at low priority. */
package dev.kcp.runtime.plugin.job;
