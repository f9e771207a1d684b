/** Counts characters saved and added, by session and by stage. */
package dev.kcp.runtime.store.usage;
