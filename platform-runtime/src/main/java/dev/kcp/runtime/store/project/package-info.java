/** Decides which folders are one project, and what a project's name means. */
package dev.kcp.runtime.store.project;
