/** Opens the dashboard in a browser, and gives each of its views its data as JSON. */
package dev.kcp.plugins.dashboard;
