module.exports = {
  experimental: { cpus: 1 },
  outputFileTracingRoot: require("path").dirname(__dirname),
  redirects: async () => [
    { source: "/old", destination: "/older", permanent: true },
    { source: "/older", destination: "/en/about", permanent: true },
  ],
};
