/** Parses, checks and edits {@code config.yaml}, and declares the runtime's own settings. */
package dev.kcp.runtime.base.config;
