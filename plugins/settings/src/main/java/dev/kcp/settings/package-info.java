/**
 * Edits an agent's JSON settings. An install reads a {@link dev.kcp.settings.SettingsFile}, writes its {@link
 * dev.kcp.settings.Receipt} to the plugin's {@link dev.kcp.settings.Receipts}, edits the {@link
 * dev.kcp.settings.JsonText} and saves it. An uninstall takes each entry out with {@link
 * dev.kcp.settings.Receipt#remove} and ends with {@link dev.kcp.settings.SettingsFile#restore}.
 */
package dev.kcp.settings;
