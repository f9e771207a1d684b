package dev.kcp.runtime.server.tool;

import dev.kcp.api.tool.Arg;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of {@code kcp search} and {@code kcp_search}. */
public record SearchArguments(
        @Arg("A question or words; \"quotes\" make a phrase. Empty lists the newest")
        @CliArg(
                label = "WORDS",
                help =
                        "A question or words; double quotes make a phrase, and a final * a prefix. Put -- before a word that is also an option here.")
        @Nullable
        String query,

        @Arg("Give whole passages") List<String> queries,

        @Arg("sessions, memories, events, outputs, web, knowledge")
        @CliArg(
                names = "--in",
                label = "COLLECTION",
                help =
                        "Only this collection: sessions, memories, events, outputs, web, knowledge, or one that a plugin adds.")
        List<String> collections,

        @Arg("Part of a label, or an id")
        @CliArg(
                names = {"-s", "--source"},
                label = "LABEL",
                help = "Only captures and folders with this in their label, or the one with this id.")
        @Nullable
        String source,

        @Arg("code or prose")
        @CliArg(
                names = {"-t", "--content-type"},
                label = "KIND",
                help = "Only code, or only prose.")
        @Nullable
        String contentType,

        @Arg("Such as tag:x folder:y")
        @CliArg(
                names = "--filter",
                label = "KEY:VALUE",
                help = "Only notes with these tags, folders or properties, as in 'tag:work folder:plans'.")
        @Nullable
        String filter,

        @Arg("A folder or a name")
        @CliArg(
                names = {"-p", "--project"},
                label = "DIR",
                help = "Only this project, by folder or name: any checkout of its repository, and all below.")
        @Nullable
        String project,

        @Arg("Such as 7d or 2026-03-01")
        @CliArg(names = "--since", label = "WHEN", help = "Only from then on: an age such as 7d, or a date.")
        @Nullable
        String since,

        @Arg(value = "Likewise", obvious = true)
        @CliArg(names = "--until", label = "WHEN", help = "Only until then.")
        @Nullable
        String until,

        @Arg(value = "Only sessions on this git branch", obvious = true)
        @CliArg(names = "--branch", label = "NAME", help = "Only sessions on this git branch.")
        @Nullable
        String branch,

        @Arg("Sessions that touched it")
        @CliArg(names = "--file", label = "PATH", help = "Only sessions that touched a file whose path ends so.")
        @Nullable
        String file,

        @Arg(value = "Only where this tool was used", obvious = true)
        @CliArg(names = "--tool", label = "NAME", help = "Only where this tool was used.")
        @Nullable
        String tool,

        @Arg(value = "The most hits", defaultValue = "0", max = 100, obvious = true)
        @CliArg(
                names = {"-n", "-l", "--limit"},
                label = "N",
                help = "The most hits (default: search.default_limit).",
                max = 1_000)
        int limit,

        @Arg(value = "Hits to skip", defaultValue = "0", max = 1_000, obvious = true)
        int offset,

        @Arg(value = "The size of a passage", defaultValue = "0", max = SearchTool.MAX_REPLY_CHARS, obvious = true)
        int snippetBytes,

        @Arg("code_review, debug, planning, vault_navigation")
        @CliArg(
                names = "--profile",
                label = "NAME",
                help = "Whole passages, weighed for code_review, debug, planning or vault_navigation.")
        @Nullable
        String profile,

        @Arg(value = "Only say how much there is", obvious = true)
        boolean countOnly,

        @Arg(value = "Search registered folders too", defaultValue = "true", obvious = true)
        boolean includeKnowledge,

        @Arg(value = "Search what teammates have shared too", defaultValue = "true", obvious = true)
        @CliArg(names = "--team", help = "Also what teammates have shared, each hit with its author.")
        boolean team,

        @Arg(value = "Show what each score is made of", obvious = true)
        @CliArg(names = "--explain", help = "Show what each score is made of.")
        boolean explain,

        @Arg(value = "Has no effect", unlisted = true) @CliArg(names = "--no-memory")
        boolean useMemory,

        @Arg(value = "Has no effect over MCP", unlisted = true)
        @CliArg(names = "--batch", help = "Search for each line of standard input; with --json, one array a line.")
        boolean batch) {}
