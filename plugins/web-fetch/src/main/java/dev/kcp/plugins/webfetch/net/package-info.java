/** Makes HTTP requests within the access rules, proxies and limits that apply to a caller. */
package dev.kcp.plugins.webfetch.net;
