export default () => (
  <>
    <h1>Lost in the woods</h1>
    <p>We could not find that.</p>
  </>
);
