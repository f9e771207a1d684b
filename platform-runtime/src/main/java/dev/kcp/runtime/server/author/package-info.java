/** What a plugin's author uses: a new project, and installing or removing a jar. */
package dev.kcp.runtime.server.author;
