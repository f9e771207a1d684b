/**
 * Loads command manifests, and finds the commands in a shell line.
 *
 * <p>Start at {@link dev.kcp.manifests.ShellLine#parse}, which gives the commands, and {@link
 * dev.kcp.manifests.ManifestLibrary}, which finds the manifest of one.
 */
package dev.kcp.manifests;
