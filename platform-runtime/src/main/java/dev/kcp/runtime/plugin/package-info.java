/**
 * The plugin host: it loads jars with pf4j, keeps them in step with their folders, and guards every call into them.
 * Start at {@link dev.kcp.runtime.plugin.PluginHost}.
 */
package dev.kcp.runtime.plugin;
